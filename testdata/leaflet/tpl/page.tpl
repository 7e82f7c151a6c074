<!DOCTYPE html>
<title>[[$page_title - $site_title]]</title>
<nav>
@menu ''
</nav>
<main>
@$handler
</main>
<footer>It's [[$SERVER_NAME]], with [[$#apps]] apps.</footer>

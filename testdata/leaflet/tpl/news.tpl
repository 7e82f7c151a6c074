@for(post in $posts) {
<article><time>[[`{date_of $post}]]</time>
@	markup $post/index.txt
</article>
@}
@tag_counts

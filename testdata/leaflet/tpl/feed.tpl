<feed><title>[[$site_title]]</title>
@for(post in $posts(1 2)) {
<entry><title>[[`{title_of $post/index.txt}]]</title>
<summary>
@	sed 1,2d $post/index.txt | fmt -l 40 | escape
</summary></entry>
@}
</feed>

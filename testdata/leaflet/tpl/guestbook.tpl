@if(test -d $book) for(entry in $book/*) markup $entry
@if not echo '<p>Be the first.'

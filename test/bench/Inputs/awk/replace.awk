# Replace text.
{ gsub(/\//, "|"); sub(/[0-9]+:[0-9]+/, "<&>"); print }

# Copy each line.
{ print }

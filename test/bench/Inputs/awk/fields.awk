# Pick some fields.
{ print $1, $4, $NF }

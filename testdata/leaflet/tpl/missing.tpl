<h1>Nothing at [[`{echo $address | escape}]]</h1>

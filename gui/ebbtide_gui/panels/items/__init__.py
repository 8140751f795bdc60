"""Items on a page: their editor, what someone holds, and treasure."""

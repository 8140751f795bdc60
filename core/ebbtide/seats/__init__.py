"""Seats at the table for the players' phones. Only `server` opens a socket, and only `hosting` imports it."""

"""Types that cross packages or reach the disk. Light to import: the server lists its tools from them."""

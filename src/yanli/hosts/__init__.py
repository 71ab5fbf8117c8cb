"""One adapter for each host, with its installer. They translate, and decide nothing."""

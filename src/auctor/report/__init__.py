"""From results to HTML reports and folders of files."""

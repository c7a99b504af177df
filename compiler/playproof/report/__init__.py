"""The HTML report: one page that needs nothing else. Each game draws its own parts, in `<game>/report`."""

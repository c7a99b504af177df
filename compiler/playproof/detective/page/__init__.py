"""A case as one web page, and the games that come back from it. The page's source is in runtime/typescript/page."""

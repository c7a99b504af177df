"""One case in many languages: what there is to translate, what has been, and the files of translators."""

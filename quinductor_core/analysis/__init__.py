"""The analysed document, the annotators that add to it, and the grammar that labels its words."""

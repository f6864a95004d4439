"""What HTML, Markdown and the like share: elements, and the flow of text through them."""

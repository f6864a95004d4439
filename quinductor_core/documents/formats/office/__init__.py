"""What word processors, slide shows and spreadsheets save."""

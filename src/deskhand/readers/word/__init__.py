"""Word-processor documents: DOCX, DOC, ODT and RTF."""

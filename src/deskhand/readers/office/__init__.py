"""What documents, presentations and workbooks have in common: charts, drawn text, and the formats of 2003."""

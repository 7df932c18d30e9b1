"""Topics as people see them: ranks, signature words, stability and edits."""

"""Training the teacher on sense-tagged text, and distilling it into the student."""

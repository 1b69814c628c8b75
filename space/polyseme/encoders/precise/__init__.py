"""The precise encoder: the teacher, a small head on a frozen RoBERTa. It needs the extra `precise`."""

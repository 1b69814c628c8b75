"""Token vectors by the method of Akkaya, Wiebe and Mihalcea (2012): clues, their filters, and composition."""

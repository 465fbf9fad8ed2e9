"""Can people use the page at every width? One check for the responsive gate, the perception loop and the brand."""

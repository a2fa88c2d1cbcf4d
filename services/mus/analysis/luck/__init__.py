"""Tell what the cards gave from what the players made of them. Its modules load numpy."""

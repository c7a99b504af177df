"""What can be proved of one maze. "Cannot" rests on bounds, and "can" on a run that the runtime has played."""

"""What older formats held, and the way from their values to ours. All in JSON's terms: the model moves on."""

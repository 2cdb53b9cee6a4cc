"""The SQL of the games feature, and the formats that it stores."""

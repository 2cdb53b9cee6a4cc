# Words such as "scat" are then plain strings to the caller, and still checked by type.
literal_enums: true

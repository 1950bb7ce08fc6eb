journeyman_add_subdirectories(.)

journeyman_plugin(memetic SOURCES memetic.cpp population.cpp LIBRARIES anneal_parts)

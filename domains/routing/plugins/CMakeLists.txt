journeyman_plugin(cvrp SOURCES cvrp.cpp LIBRARIES routing_files)
journeyman_plugin(ovrp SOURCES ovrp.cpp LIBRARIES routing_files)
journeyman_plugin(vrptw SOURCES vrptw.cpp LIBRARIES routing_files)
journeyman_plugin(mocvrp SOURCES mocvrp.cpp LIBRARIES routing_balance routing_files)

journeyman_library(routing_balance
    SOURCES aim.cpp balance.cpp ceiling_walk.cpp route_exchange.cpp segment_neighbours.cpp
    LIBRARIES routing_search)

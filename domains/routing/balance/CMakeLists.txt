journeyman_library(routing_balance
    SOURCES scalarisation.cpp balance.cpp epsilon_constraint.cpp route_exchange.cpp segment_neighbours.cpp
    LIBRARIES routing_search)

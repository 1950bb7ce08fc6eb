journeyman_plugin(rate_anneal SOURCES rate_anneal.cpp LIBRARIES strategy)

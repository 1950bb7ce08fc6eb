add_library(scripted_search STATIC scripted_search.cpp)
target_include_directories(scripted_search PUBLIC .)
target_link_libraries(scripted_search PUBLIC Journeyman::sdk)

journeyman_test(strategy SOURCES rules_test.cpp LIBRARIES strategy scripted_search)

journeyman_library(routing_search
    SOURCES cluster_removal.cpp construction.cpp draft.cpp engine.cpp exchange_chain.cpp index.cpp
        instance.cpp modern.cpp move_scale.cpp parts.cpp place_scan.cpp reconnection.cpp rewrite.cpp route.cpp solution.cpp
        schedule.cpp segment_exchange.cpp string_removal.cpp terms.cpp timed_draft.cpp
        transfer_chain.cpp workspace.cpp
    LIBRARIES geometry)
target_include_directories(routing_search PUBLIC ${PROJECT_SOURCE_DIR}/domains)
target_link_libraries(routing_search PRIVATE fmt::fmt hwy::hwy)

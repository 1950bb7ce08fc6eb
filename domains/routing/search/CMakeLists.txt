journeyman_library(routing_search
    SOURCES ../problem.cpp cluster_removal.cpp construction.cpp route_editor.cpp engine.cpp lin_kernighan.cpp index.cpp
        instance.cpp modern.cpp move_scale.cpp parts.cpp insertion_scan.cpp k_opt_move.cpp route_replacement.cpp route.cpp solution.cpp
        schedule.cpp segment_exchange.cpp string_removal.cpp cost_evaluator.cpp timed_route_editor.cpp
        ejection_chain.cpp workspace.cpp
    LIBRARIES geometry)
target_include_directories(routing_search PUBLIC ${PROJECT_SOURCE_DIR}/domains)
target_link_libraries(routing_search PRIVATE fmt::fmt hwy::hwy)
target_compile_definitions(routing_search PRIVATE ${check_moves})
# Highway has it include itself.
set_source_files_properties(insertion_scan.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

journeyman_library(routing_search
    SOURCES ../problem.cpp cluster_removal.cpp construction.cpp cost_evaluator.cpp ejection_chain.cpp
        engine.cpp index.cpp insertion_scan.cpp instance.cpp k_opt_move.cpp lin_kernighan.cpp modern.cpp
        move_scale.cpp parts.cpp route.cpp route_editor.cpp route_replacement.cpp savings.cpp schedule.cpp
        segment_exchange.cpp side_loads.cpp side_tracker.cpp solution.cpp splice.cpp string_removal.cpp
        vehicle_change.cpp vehicle_keeping.cpp vehicle_type.cpp workspace.cpp
    LIBRARIES geometry)
target_include_directories(routing_search PUBLIC ${PROJECT_SOURCE_DIR}/domains)
target_link_libraries(routing_search PRIVATE fmt::fmt hwy::hwy)
target_compile_definitions(routing_search PRIVATE ${check_moves})
# Highway has it include itself.
set_source_files_properties(insertion_scan.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

journeyman_test(experiment
    SOURCES laboratory.cpp plans_test.cpp runs_test.cpp cluster_test.cpp cores_test.cpp
            outputs_test.cpp
    LIBRARIES host_experiment
    DEPENDS journeyman decompose_plugin ovrp_plugin motsp_plugin simple_plugin adaphh_plugin
            mix_plugin anneal_plugin memetic_plugin pls_plugin)
journeyman_fixture(unruly unruly.cpp FOLDER unruly FOR experiment_test)
target_compile_definitions(experiment_test PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
if(JOURNEYMAN_MPI)
    find_program(MPIRUN mpirun REQUIRED)
    target_compile_definitions(experiment_test PRIVATE MPIRUN="${MPIRUN}")
    add_dependencies(experiment_test journeyman-mpi)
endif()

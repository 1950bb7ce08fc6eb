if(NOT JOURNEYMAN_MODULE)
    return()
endif()

add_dependencies(tests python journeyman plugins)
file(GLOB files CONFIGURE_DEPENDS test_*.py)
foreach(file IN LISTS files)
    cmake_path(GET file STEM stem)
    string(REPLACE test_ Python. name ${stem})
    add_test(NAME ${name} COMMAND ${PROJECT_BINARY_DIR}/bin/journeyman-python -m pytest -q ${file})
    set_tests_properties(${name} PROPERTIES
        ENVIRONMENT "PYTHONPYCACHEPREFIX=${PROJECT_BINARY_DIR}/pycache")
endforeach()

# Without a JDK the two plugins `java` are left out. They link no JVM, and find one when used.
find_package(Java 11 COMPONENTS Development)
get_filename_component(javac "${Java_JAVAC_EXECUTABLE}" REALPATH)
get_filename_component(jdk "${javac}/../.." ABSOLUTE)
if(NOT Java_FOUND OR NOT EXISTS ${jdk}/include/jni.h)
    message(STATUS "Found no JDK, so the bridge to HyFlex is not built")
    return()
endif()
set(JOURNEYMAN_JDK ${jdk} CACHE INTERNAL "For the tests")

# journeyman_jar(TARGET JAR SOURCE...): it holds these sources' classes, and not those of this folder
# that they use.
function(journeyman_jar target jar)
    set(classes ${CMAKE_CURRENT_BINARY_DIR}/${target})
    file(GLOB used ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/AbstractClasses/*.java)
    add_custom_command(OUTPUT ${jar}
        COMMAND ${CMAKE_COMMAND} -E rm -rf ${classes}
        # Strings are joined without invokedynamic, which would slow each start.
        COMMAND ${Java_JAVAC_EXECUTABLE} -J-XX:TieredStopAtLevel=1 --release 11 -XDstringConcat=inline
            -implicit:none -sourcepath ${CMAKE_CURRENT_FUNCTION_LIST_DIR} -d ${classes} ${ARGN}
        COMMAND ${Java_JAR_EXECUTABLE} --create --file ${jar} -C ${classes} .
        DEPENDS ${ARGN} ${used}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    add_custom_target(${target} DEPENDS ${jar})
endfunction()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS journeyman/*.java)
set(jar ${PROJECT_BINARY_DIR}/${JOURNEYMAN_LIBRARY_DIR}/bridge.jar)
journeyman_jar(bridge_jar ${jar} ${sources})
install(FILES ${jar} DESTINATION ${JOURNEYMAN_LIBRARY_DIR})

journeyman_library(jvm SOURCES jvm.cpp start.cpp)
target_include_directories(jvm SYSTEM PUBLIC ${jdk}/include ${jdk}/include/linux)
target_link_libraries(jvm PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
add_dependencies(jvm bridge_jar)

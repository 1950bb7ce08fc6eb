if(TARGET jvm)
    journeyman_plugin(java_domain SOURCES domain_object.cpp instance_file.cpp plugin.cpp
        LIBRARIES jvm toml Boost::headers)
    target_include_directories(java_domain_plugin PRIVATE ..)
endif()

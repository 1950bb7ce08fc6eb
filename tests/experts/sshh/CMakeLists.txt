journeyman_test(sshh SOURCES sshh_test.cpp LIBRARIES sshh_parts scripted_search)

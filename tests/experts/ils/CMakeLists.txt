journeyman_test(ils SOURCES ils_test.cpp LIBRARIES fsils_parts tsils_parts scripted_search)

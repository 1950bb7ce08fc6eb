journeyman_test(formats SOURCES formats_test.cpp roads_test.cpp workbook_test.cpp LIBRARIES roads)

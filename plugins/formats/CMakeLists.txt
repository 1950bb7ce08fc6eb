find_package(ICU REQUIRED COMPONENTS uc)

# Text and tables, which know no problem. The host links this too.
journeyman_library(tables
    SOURCES csv.cpp spreadsheet_numbers.cpp table.cpp text.cpp
    LIBRARIES fmt::fmt)
target_link_libraries(tables PRIVATE Boost::headers ICU::uc)

journeyman_library(formats
    SOURCES columns.cpp matrix_order.cpp matrix_table.cpp rounding.cpp route_lines.cpp times.cpp
        total_row.cpp tsplib.cpp tsplib_metric.cpp units.cpp unused_columns.cpp
    LIBRARIES geometry tables)
target_link_libraries(formats PRIVATE Boost::headers)

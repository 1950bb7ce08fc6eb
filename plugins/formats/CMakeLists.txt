find_package(ICU REQUIRED COMPONENTS uc)

# Text and tables, which know no problem. The host links this too.
journeyman_library(tables
    SOURCES csv.cpp spreadsheet_numbers.cpp table.cpp text.cpp unknown_name.cpp
    LIBRARIES fmt::fmt)
target_link_libraries(tables PRIVATE Boost::headers ICU::uc)

# The host links this as well. toml11 takes half as long to compile with -Og as with -O1.
find_package(toml11 4 CONFIG REQUIRED)
journeyman_library(toml SOURCES toml_parser.cpp toml_value.cpp LIBRARIES tables)
target_link_libraries(toml PRIVATE toml11::toml11)
target_compile_options(toml PRIVATE -Og)

journeyman_library(formats
    SOURCES columns.cpp matrix_order.cpp matrix_table.cpp rounding.cpp route_lines.cpp times.cpp
        total_row.cpp tsplib.cpp tsplib_metric.cpp units.cpp unused_columns.cpp
    LIBRARIES geometry tables)
target_link_libraries(formats PRIVATE Boost::headers)

# Workbooks and road matrices, for the domains that plan journeys.
find_package(nlohmann_json CONFIG REQUIRED)
journeyman_library(workbooks SOURCES cell_format.cpp sheets.cpp workbook.cpp zip.cpp
    LIBRARIES formats)
target_link_libraries(workbooks PRIVATE Boost::headers)
journeyman_library(roads SOURCES json.cpp pair_table.cpp roads.cpp service_matrix.cpp
    LIBRARIES workbooks)
target_link_libraries(roads PRIVATE nlohmann_json::nlohmann_json)
journeyman_optimise_size(workbooks)
journeyman_optimise_size(roads)

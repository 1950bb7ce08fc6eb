#include "journeyman/reader.hpp"

#include <gmock/gmock.h>

namespace {

using namespace std::string_view_literals;

std::vector<double> three_numbers(std::string_view content) {
    jm::Reader reader({"in.txt", content});
    std::vector<double> numbers{static_cast<double>(reader.integer("the count", 1, 1000)),
                                reader.real("the first"), reader.real("the second", 0, 2.5)};
    reader.expect_end();
    return numbers;
}

TEST(Reader, ReadsAFileHoweverItWasSaved) {
    for (const std::string_view content :
         {"20 -1.5 2", "20\n-1.5\n2\n", "\xEF\xBB\xBF# title\r\n20\r\n\r\n-1.5\t+2\r\n",
          "20\r-1.5 2\r", "20,,\n-1.5,2,\n,,\n", "20, -1.5 , 2", "\"20\";\"-1.5\";\"2\"",
          "\"20\",\"-1.5\",\"2\"", "2e1 -15e-1 2.0 # all three"}) {
        EXPECT_THAT(three_numbers(content), testing::ElementsAre(20, -1.5, 2)) << content;
    }
}

TEST(Reader, TakesKeywordsHoweverTheyAreTyped) {
    for (const char* header : {"SIZE : 7", "size:7", "Size =7", "SIZE: 7", "size\n7"}) {
        const std::string content = std::string("sizes are,, not here\n") + header;
        jm::Reader reader({"in.txt", content});
        EXPECT_FALSE(reader.accept("size"));
        EXPECT_EQ(reader.skip_line(), 4);
        EXPECT_TRUE(reader.accept("size")) << header;
        EXPECT_EQ(reader.integer("the size", 0, 9), 7);
        EXPECT_FALSE(reader.accept("size"));
    }
}

TEST(Reader, NamesTheFileTheLineAndTheCause) {
    for (const auto& [content, message] :
         {std::pair{""sv, "in.txt:1: the file ends before the count"},
          {"20\r\n1\r\n", "in.txt:2: the file ends before the second"},
          {"\n\n2000000000",
           "in.txt:3: the count must be a whole number from 1 up to 1000, not '2000000000'"},
          {"2.5", "in.txt:1: the count must be a whole number from 1 up to 1000, not '2.5'"},
          {"20;1,5;2", "in.txt:1: the first must be a number, not '1,5'"},
          {R"(20,"1,5",2)", "in.txt:1: the first must be a number, not '1,5'"},
          {"20,,1,2", "in.txt:1: the cell for the first is empty"},
          {"20; ;1;2", "in.txt:1: the cell for the first is empty"},
          {"20 nan 2", "in.txt:1: the first must be a number, not 'nan'"},
          {"20 1e999 2", "in.txt:1: the first must be a number, not '1e999'"},
          {"20 +-1 2", "in.txt:1: the first must be a number, not '+-1'"},
          {"20 1 3", "in.txt:1: the second must be a number from 0 up to 2.5, not '3'"},
          {"20 1 2\n\n7", "in.txt:3: '7' is one value too many"},
          {"\xFF\xFE"
           "2\0"
           "0\0"sv,
           "in.txt:1: this is not plain text; save it as UTF-8"}}) {
        EXPECT_THAT([&] { three_numbers(content); },
                    testing::ThrowsMessage<jm::BadInput>(testing::StrEq(message)));
    }
}

}  // namespace

#include <gmock/gmock.h>

#include <cmath>

#include "journeyman/random.hpp"
#include "neural/model_file.hpp"

namespace neural {
namespace {

using namespace std::string_literals;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;
using testing::ThrowsMessage;

std::string file_of(const std::string& header, const std::string& data = "") {
    const std::uint64_t length = header.size();
    return std::string(reinterpret_cast<const char*>(&length), 8) + header + data;
}

std::string one_tensor(const std::string& shape, const std::string& offsets,
                       const std::string& data) {
    return file_of(
        R"({"w":{"dtype":"F32","shape":)" + shape + R"(,"data_offsets":)" + offsets + "}}", data);
}

auto refuses(const std::string& cause) {
    return ThrowsMessage<jm::BadInput>(AllOf(StartsWith("m.bin: "), HasSubstr(cause)));
}

// The bytes of 1.0 and -2.5.
const std::string one = "\x00\x00\x80\x3f"s;
const std::string minus_two_and_a_half = "\x00\x00\x20\xc0"s;

TEST(Safetensors, WritesTheDocumentedLayoutWithAlignedData) {
    EXPECT_EQ(write_safetensors({{"w", {{1, 2}, {1, -2.5}}}}, {{"k", "v"}}),
              file_of(R"({"__metadata__":{"k":"v"},)"
                      R"("w":{"data_offsets":[0,8],"dtype":"F32","shape":[1,2]}}       )",
                      one + minus_two_and_a_half));
}

TEST(Safetensors, StoresHalvedTensorsInSixteenBits) {
    Tensor tensor{{2}, {1.0001F, -2.5}};
    tensor.halve();
    const std::string content = write_safetensors({{"w", tensor}}, {});
    EXPECT_THAT(content, testing::HasSubstr(R"("dtype":"F16")"));
    EXPECT_THAT(content, testing::EndsWith("\x00\x3c\x00\xc1"s));
    EXPECT_EQ(read_safetensors({"m.bin", content}).tensors.at("w"), (Tensor{{2}, {1, -2.5}, true}));
}

TEST(Safetensors, ReadsScalarsEmptyTensorsAndAnyOrder) {
    const std::string content =
        file_of(R"({"a":{"dtype":"F32","shape":[],"data_offsets":[4,8]},)"
                R"("b":{"dtype":"F32","shape":[1],"data_offsets":[0,4]},)"
                R"("c":{"dtype":"F32","shape":[3,0],"data_offsets":[4,4]}})",
                one + minus_two_and_a_half);
    const Tensors expected{{"a", {{}, {-2.5}}}, {"b", {{1}, {1}}}, {"c", {{3, 0}, {}}}};
    EXPECT_EQ(read_safetensors({"m.bin", content}).tensors, expected);
}

TEST(Safetensors, NamesTheFaultOfEachBadFile) {
    const std::string entry = R"({"dtype":"F32","shape":[1],"data_offsets":[0,4]})";
    std::string crowded = "{";
    for (std::size_t i = 0; i <= max_tensors; ++i) {
        crowded += '"' + std::to_string(i) + "\":0,";
    }
    const std::pair<std::string, std::string> cases[] = {
        {"", "empty"},
        {"NAME : S1\nTYPE : OVRP\n", "no safetensors file"},
        {std::string(8, '\xff') + "{}", "the limit is"},
        {file_of("{}").substr(0, 9), "truncated"},
        {file_of(R"({"w":)"), "not valid JSON"},
        {file_of("{\"\xff\":1}"), "not valid JSON"},
        {file_of(R"({"w":{"shape":)" + std::string(100'000, '[')), "not laid out"},
        {file_of(crowded), "more than 10000 tensors"},
        {file_of(R"({"w":)" + entry + R"(,"w":)" + entry + "}", one), "'w' twice"},
        {file_of(R"({"a":)" + entry + R"(,"b":)" + entry + "}", one), "overlaps"},
        {file_of(R"({"__metadata__":{"k":1}})"), "metadata"},
        {file_of(R"({"w":3})"), "no valid 'dtype'"},
        {file_of(R"({"w":{"dtype":"I8"}})"), "has type I8"},
        {one_tensor("[-1]", "[0,4]", one), "no valid 'shape'"},
        {one_tensor("[1]", "[0,4.0]", one), "no valid 'data_offsets'"},
        {one_tensor("[1]", "[4]", one), "disagree"},
        {one_tensor("[2]", "[0,4]", one), "disagree"},
        {one_tensor("[4611686018427387905]", "[0,4]", one), "disagree"},  // 4 bytes, modulo 2^64.
        {one_tensor("[1]", "[4,8]", one + one), "gap"},
        {one_tensor("[1000000000000]", "[0,4000000000000]", one), "truncated"},
        {one_tensor("[1]", "[0,4]", one + one), "after its last tensor"},
        {write_safetensors({{"w", {{1}, {NAN}}}}, {}), "NaN"},
        {write_safetensors({{"w", {{1}, {-INFINITY}}}}, {}), "infinity"},
    };
    for (const auto& bad : cases) {
        EXPECT_THAT([&] { read_safetensors({"m.bin", bad.first}); }, refuses(bad.second));
    }
}

ModelFile example() {
    return {{.learner = "pupil",
             .design = "plain",
             .domain = "knapsack",
             .heuristic_set = "classic",
             .heuristic_names = {"flip", "a \"quoted\" näme"},
             .signature = "1234",
             .required_features = {"distance"},
             .input_ranges = {{"gain", -0.1F, 1e30F}},
             .teachers = {"adaphh", "mshh"},
             .instances = {{"small", "abcd"}},
             .recipe = R"({"seed":1})",
             .evaluation = R"({"accuracy":0.5})"},
            {{"w", {{2, 2}, {0.1F, -3, 1e-40F, 7}}}, {"b", {{}, {2}}}}};
}

// Reads the example after an edit of its metadata by a tool that drops the checksum.
auto reading_edited(void (*edit)(Metadata&)) {
    Safetensors stored = read_safetensors({"", write_model(example())});
    stored.metadata.erase("checksum");
    edit(stored.metadata);
    return [content = write_safetensors(stored.tensors, stored.metadata)] {
        read_model({"m.bin", content}, "pupil");
    };
}

TEST(ModelFile, SurvivesARoundTrip) {
    const ModelFile read = read_model({"m.bin", write_model(example())}, "pupil");
    EXPECT_EQ(read.card, example().card);
    EXPECT_EQ(read.tensors, example().tensors);
}

TEST(ModelFile, RefusesForeignNewerAndDamagedMetadata) {
    EXPECT_THAT(reading_edited([](Metadata& m) { m.clear(); }), refuses("no Journeyman model"));
    EXPECT_THAT(reading_edited([](Metadata& m) { m = {{"format_version", "2"}}; }),
                refuses("format version 2, and this program reads up to version 1"));
    EXPECT_THAT(reading_edited([](Metadata& m) { m["format_version"] = "1x"; }),
                refuses("no valid 'format_version'"));
    EXPECT_THAT(reading_edited([](Metadata& m) { m["learner"] = "cnh"; }),
                refuses("a model for 'cnh', not for 'pupil'"));
    EXPECT_THAT(reading_edited([](Metadata& m) { m.erase("design"); }),
                refuses("no valid 'design'"));
    EXPECT_THAT(reading_edited([](Metadata& m) {
                    m["recipe"] = std::string(200, '[') + std::string(200, ']');
                }),
                refuses("no valid 'recipe'"));
    EXPECT_THAT(reading_edited([](Metadata& m) { m["teachers"] = "[1]"; }),
                refuses("no valid 'teachers'"));
    EXPECT_THAT(reading_edited(
                    [](Metadata& m) { m["input_ranges"] = R"([{"name":"","low":1,"high":0}])"; }),
                refuses("no valid 'input_ranges'"));
    EXPECT_THAT(reading_edited([](Metadata& m) { m["checksum"] = "0"; }), refuses("checksum"));
    EXPECT_NO_THROW(reading_edited([](Metadata& m) { m["note"] = "mine"; })());
}

TEST(ModelFile, RefusesEveryTruncation) {
    const std::string whole = write_model(example());
    for (std::size_t length = 0; length < whole.size(); ++length) {
        EXPECT_THROW(read_model({"m.bin", whole.substr(0, length)}, "pupil"), jm::BadInput);
    }
}

TEST(ModelFile, NoChangedBitAltersItUnnoticed) {
    const std::string whole = write_model(example());
    jm::Random random(1);
    std::size_t refused = 0;
    for (std::size_t at = 0; at < whole.size(); ++at) {
        std::string changed = whole;
        changed[at] = static_cast<char>(changed[at] ^ (1 << random.below(8)));
        try {
            EXPECT_EQ(write_model(read_model({"m.bin", changed}, "pupil")), whole) << at;
        } catch (const jm::BadInput&) {
            ++refused;
        }
    }
    EXPECT_GT(refused, whole.size() * 0.95);
}

TEST(ModelFile, OpensWhenANameWasNotUtf8) {
    ModelFile model = example();
    model.card.domain = model.card.instances[0].name = "M\xfcnchen";
    const ModelCard card = read_model({"m.bin", write_model(model)}, "pupil").card;
    EXPECT_EQ(card.domain, "M\uFFFDnchen");
    EXPECT_EQ(card.instances[0].name, card.domain);
}

TEST(ModelFile, SuitsOnlyItsOwnHeuristicsAndGrants) {
    const auto checking = [](const char* trained_on, const char* signature, const char* grants) {
        return [=] {
            ModelCard card = example().card;
            card.signature = trained_on;
            const jm_brief brief{sizeof brief,    1, 0, nullptr, jm::text(signature),
                                 jm::text(grants)};
            require_suitable(card, "m.bin", jm::Brief(brief));
        };
    };
    EXPECT_NO_THROW(checking("1234", "1234", "cost_scale|distance")());
    EXPECT_NO_THROW(checking("", "5678", "distance")());
    EXPECT_THAT(
        checking("1234", "5678", "distance"),
        refuses("other heuristics; use it with --domain knapsack --set heuristics=classic"));
    EXPECT_THAT(checking("1234", "1234", "position_distance"),
                refuses("needs the feature 'distance'"));
}

}  // namespace
}  // namespace neural

#include "apprentice/transfer/model.hpp"

#include <gmock/gmock.h>

#include "random_weights.hpp"

namespace apprentice::transfer {
namespace {

TEST(TransferModel, ReadsBackEveryWeight) {
    Model model{{}, random_weights(1)};
    model.weights.priors["abc"] = {1, 2, 3};
    model.card.teachers = {"adaphh"};
    const std::string content = save_model(model);
    const Model read = load_model({"model", content});
    EXPECT_TRUE(read.weights == model.weights);
    EXPECT_EQ(read.card.teachers, model.card.teachers);
}

TEST(TransferModel, ConvertsTheReadoutOfTheFirstRelease) {
    neural::ModelFile file = neural::read_model({"model", save_model({})}, "apprentice");
    file.tensors.erase("readout.weight");
    float next = 0;
    for (const auto& [name, size] :
         {std::pair("traits", 20U), {"sharpness", 4}, {"standings", 10}, {"habits", 4}}) {
        neural::Tensor& tensor =
            file.tensors[std::string("readout.") + name] = {{size}, std::vector<float>(size)};
        std::ranges::generate(tensor.values, [&] { return next += 1.0F / 16; });
    }
    const Readout readout = load_model({"model", neural::write_model(file)}).weights.readout;
    EXPECT_EQ(16 * readout.at(action_feature::usage), 1);
    EXPECT_EQ(16 * readout.at(action_feature::depth), 20);
    EXPECT_EQ(16 * readout.at(control::sharpness + 3), 24);
    EXPECT_EQ(16 * readout.at(control::temperature, global_feature::stagnation), 34);
    EXPECT_EQ(16 * readout.at(control::burst), 35);
    EXPECT_EQ(16 * readout.at(control::return_to_best), 38);
    EXPECT_EQ(readout.at(control::population), untrained_weights().readout.at(control::population));
}

TEST(TransferModel, RefusesAnotherDesignOrShape) {
    const std::string sound = save_model({{}, random_weights(1)});
    const auto expect_refusal = [&](auto edit, const char* cause) {
        neural::ModelFile file = neural::read_model({"model", sound}, "apprentice");
        edit(file);
        const std::string content = neural::write_model(file);
        EXPECT_THAT([&] { load_model({"model", content}); },
                    testing::ThrowsMessage<jm::BadInput>(testing::HasSubstr(cause)));
    };
    expect_refusal([](auto& file) { file.card.design = "paper"; }, "design 'paper'");
    expect_refusal([](auto& file) { file.tensors.erase("heat.bias"); }, "heat.bias");
    expect_refusal([](auto& file) { file.tensors["readout.trust"] = {{3}, {1, 2, 3}}; },
                   "readout.trust");
}

}  // namespace
}  // namespace apprentice::transfer

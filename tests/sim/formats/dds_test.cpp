#include "sim/formats/dds.h"

#include <gtest/gtest.h>

#include "sim/formats/map_writer.h"
#include "tests/property.h"
#include "tests/scenario.h"

namespace glint {
namespace {

constexpr ChannelSet kAll = {true, true, true, true};

std::vector<std::string> valid_files() {
  const Scenario scenario({.window = {kUnitBox, {1, 1}}, .size = {13, 7}, .regions = {{.flakes = FlakeRecipe()}}}, {});
  std::vector<std::string> files;
  for (const MapRole& role : kMapRoles) {
    for (const bool compressed : {false, true}) {
      files.emplace_back(encode_map_dds(
          {role, std::span(scenario.material().maps).subspan(role.first, role.channel_count), {13, 7}}, compressed));
    }
  }
  return files;
}

TEST(Dds, RefusesEveryTruncatedPrefix) {
  for (const std::string& file : valid_files()) {
    EXPECT_EQ(decode_dds(file, kAll).levels.size(), 4);
    for (size_t length = 0; length < file.size(); ++length) {
      const std::vector<char> prefix(file.begin(),
                                     file.begin() + static_cast<ptrdiff_t>(length));  // so that ASan sees its end
      EXPECT_THROW(decode_dds({prefix.data(), length}, kAll), InputError) << length;
    }
  }
}

TEST(Dds, RefusesAHeaderThatPromisesMoreThanTheFileHolds) {
  const std::vector<std::string> files = valid_files();
  constexpr std::array kHeightAndWidth = {12, 16};
  for_all(2000, [&] {
    std::string file = files[any_whole(0, static_cast<int>(files.size()) - 1)];
    file[kHeightAndWidth[any_whole(0, 1)] + any_whole(1, 3)] = static_cast<char>(any_whole(1, 255));
    RC_ASSERT_THROWS_AS(decode_dds(file, kAll), InputError);
  });
}

TEST(Dds, Bc4DecodesToFloatsNotBytes) {
  const std::string block = {'\x01', '\x00', '\x02', 0,
                             0,      0,      0,      0};  // the first texel is 6/7 of the way from 0 to 1/255
  EXPECT_FLOAT_EQ((*decode_texels(block_layout(Blocks::kBc4), block, {0, 0, 4, 4}, kAll)[0])(0, 0), 6.F / 7 / 255);
}

}  // namespace
}  // namespace glint

// What each frame of a picture shows of a renderer.
#pragma once

#include "experiments/harness/model/cell.h"
#include "experiments/harness/picture/display.h"
#include "sim/render/renderer.h"

namespace glint {

// One of the stages that a picture can show.
struct View {
  std::string_view name;
  Stage stage;
  Quantity quantity;

  bool can_move() const { return stage == Stage::kShown && name != "sparkle"; }
};

// By their names. `gbuffer` stands for four.
std::vector<const View*> views_of(std::span<const std::string> stages);

// A still has one frame. An animation shows the setup's motion, or else the light going round or the head turning.
struct FramePlan {
  FramePlan(const Setup& setup, const std::optional<Direction>& light, bool animated);

  bool moves;
  std::vector<Light> lights;
  std::vector<double> swings_deg;  // of the camera with each light, which is the head turning under them; or none
};

// Gives `take` each frame in order, and holds few at once. `truth` is read for a difference only.
void render_view(const Renderer& renderer, const Renderer& truth, const View& view, const FramePlan& plan,
                 const Rect& rect, const std::function<void(Image)>& take);

}  // namespace glint

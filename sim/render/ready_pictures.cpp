#include "sim/render/ready_pictures.h"

#include <map>

#include "sim/render/motion.h"
#include "sim/render/sparkle_tally.h"
#include "sim/render/truth.h"

namespace glint {

ReadyPictures::ReadyPictures(std::span<const Renderer* const> renderers, std::span<const Light> lights)
    : renderers_(renderers), lights_(lights), pictures_(renderers.size()) {
  // Under an oblique view, levels and framings may have different sources; so do eyes at different distances.
  std::map<std::pair<bool, double>, std::vector<size_t>> truths;
  for (size_t i = 0; i < renderers.size(); ++i) {
    const Shot& shot = renderers[i]->shot_;
    if (shot.truth) {
      truths[{sees_texel_grid(shot, renderers[i]->camera()), shot.scene.lid.mesh ? shot.scale.distance_mm : 0}]
          .push_back(i);
    } else {
      pictures_[i] = MotionRenderer(shot, renderers[i]->emission_, {}).last_frames(lights);
    }
  }
  for (const auto& [source, owners] : truths) {
    std::vector<TruthView> views;
    for (const size_t i : owners) views.push_back({renderers[i]->camera(), renderers[i]->camera().pixels()});
    const Shot& shot = renderers[owners[0]]->shot_;
    std::vector<std::vector<Image>> drawn =
        render_truth(shot, views, shot.scene.motion.lights_at(lights, shot.frame()));
    for (size_t i = 0; i < owners.size(); ++i) pictures_[owners[i]] = std::move(drawn[i]);
  }
}

const Image* ReadyPictures::of(const Renderer& renderer, const Light& light) const {
  const auto owner = std::ranges::find(renderers_, &renderer);
  const auto lit = std::ranges::find(lights_, &light, [](const Light& own) { return &own; });
  if (owner == renderers_.end() || lit == lights_.end()) return nullptr;
  return &pictures_[owner - renderers_.begin()][lit - lights_.begin()];
}

const Image& PictureStill::draw(const Light& light, Stage stage, const Rect& pixels, Image& spare) const {
  const Shot& shot = renderer_.shot_;
  if (shot.truth && stage == Stage::kLit) stage = Stage::kShown;
  const Image* ready = ready_ != nullptr && stage == Stage::kShown ? ready_->of(renderer_, light) : nullptr;
  if (ready != nullptr) return *ready;
  if (!shot.truth) {
    if (stage != Stage::kShown) throw std::logic_error("a motion keeps only what it shows");
    return spare = std::move(MotionRenderer(shot, renderer_.emission_, pixels).last_frames({&light, 1})[0]);
  }
  const TruthView view = {renderer_.camera(), pixels};
  return spare = std::move(render_truth(shot, {&view, 1}, shot.scene.motion.lights_at({&light, 1}, shot.frame()),
                                        stage == Stage::kShown ? Stage::kLit : stage, renderer_.emission_)[0][0]);
}

void PictureStill::render(const Light& light, Stage stage, Frames /*frames*/, const FrameVisitor& visit) const {
  Image spare;
  visit(0, draw(light, stage, rect_, spare));
}

size_t PictureStill::find_sparkles(std::span<const Light> lights, const SparkleSink& take) const {
  const Shot& shot = renderer_.shot_;
  const ThresholdMap thresholds(renderer_.highlights(), rect_);
  const std::vector<Light> moved = shot.scene.motion.lights_at(lights, shot.frame());
  for (size_t light = 0; light < lights.size(); ++light) {
    Image spare;
    const Image& picture = draw(lights[light], Stage::kShown, rect_ | thresholds.reach(), spare);
    SparkleTally tally(thresholds.under(moved[light], &picture), shot.profile.nits, rect_, 1);
    tally.add_before(picture, rect_);
    tally.add_shown(0, picture);
    tally.hand_over(light, take);
  }
  return 0;
}

}  // namespace glint

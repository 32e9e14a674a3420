// A job's cells of one region, baked, and what each frame shows of them.
#pragma once

#include "experiments/harness/commands/render.h"

namespace glint {

// One of the stages that a picture can show.
struct View {
  std::string_view name;
  Stage stage;
  Values values;
};

class Studio {
 public:
  Studio(const Experiment& experiment, const PictureOptions& options, bool with_truth, bool animated);

  const std::vector<Cell>& cells() const { return job_.cells; }
  const std::vector<const View*>& views() const { return views_; }
  const Rect& rect() const { return rect_; }

  std::string label(const Cell& cell, const View& view) const;
  std::vector<Image> frames(const Cell& cell, const View& view);

 private:
  void choose_lights(const PictureOptions& options, bool animated);
  TexelNeeds needs() const;
  // The camera swings with the lights, which is the head turning under them. `scene` must outlive the result.
  Renderer swung(const Renderer& renderer, size_t frame, Scene& scene) const;
  std::vector<Image> render(const Renderer& renderer, Stage stage) const;

  MapCache cache_;
  Job job_;
  std::vector<const View*> views_;
  std::vector<Light> lights_;
  std::vector<double> swings_deg_;
  Rect rect_;
  std::optional<ChainMaps> bakery_;
};

}  // namespace glint

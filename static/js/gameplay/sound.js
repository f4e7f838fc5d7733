// Two quiet notes, like a glass being tapped. Made here, so there is no file to load.

let audio;

export function chime() {
  audio ??= new AudioContext();
  audio.resume();
  [880, 1320].forEach((pitch, index) => {
    const start = audio.currentTime + index * 0.14;
    const tone = new OscillatorNode(audio, { frequency: pitch });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.07, start);
    volume.gain.exponentialRampToValueAtTime(0.0001, start + 0.9);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.9);
  });
}

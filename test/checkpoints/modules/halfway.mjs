export const halfway = ({ length, indices }, tour) => indices[tour * length + (length >> 1)];

// café
const A = 1;
